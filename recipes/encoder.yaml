# The default model.
version: 1
base: sentence-transformers/all-mpnet-base-v2
revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
lora: {r: 16, alpha: 32, modules: all-linear}
data: [real, written]
background: 1500
epochs: 6
repeat_easy: 0.2
learning_rate: 0.0006
# A sentence-embedding model's states are small, so its head needs large weights.
head_pace: 8
base_dropout: false
screen: true
