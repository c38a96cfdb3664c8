version: 1
base: sentence-transformers/all-mpnet-base-v2
revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
nf4: false
lora:
  r: 16
  alpha: 32
  dropout: 0.0
  modules: all-linear
target: labels
data:
- real
- written
background: 1500
tuning_share: 0.1
epochs: 6
repeat_easy: 0.2
batch_size: 16
learning_rate: 0.0006
head_pace: 8.0
base_dropout: false
weight_decay: 0.01
window: 192
memory_gb: null
screen: true
seed: 1
