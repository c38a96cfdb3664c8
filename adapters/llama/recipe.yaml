version: 1
base: HuggingFaceTB/SmolLM2-135M-Instruct
revision: 12fd25f77366fa6b3b4b768ec3050bf629380bac
nf4: true
lora:
  r: 16
  alpha: 32
  dropout: 0.0
  modules: all-linear
target: labels
data:
- real
- written
background: 500
tuning_share: 0.1
epochs: 4
repeat_easy: 0.15
batch_size: 16
learning_rate: 0.0007
head_pace: 1.0
base_dropout: true
weight_decay: 0.01
window: 192
memory_gb: null
screen: true
seed: 1
