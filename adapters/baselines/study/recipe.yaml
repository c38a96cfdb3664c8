version: 1
base: google-bert/bert-base-uncased
revision: 86b5e0934494bd15c9632b12f734a8a67f723594
nf4: false
lora:
  r: 8
  alpha: 16
  dropout: 0.1
  modules:
  - query
  - value
target: articles
data:
- real
- written
background: 500
tuning_share: 0.1
epochs: 3
repeat_easy: 0.15
batch_size: 16
learning_rate: 0.001
head_pace: 1.0
base_dropout: true
weight_decay: 0.01
window: 192
memory_gb: null
screen: true
seed: 1
