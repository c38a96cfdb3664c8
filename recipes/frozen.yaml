# The study's "standard" model: a trained head on frozen BERT-base. A row of `bench --full`.
version: 1
base: google-bert/bert-base-uncased
revision: 86b5e0934494bd15c9632b12f734a8a67f723594
lora: null
target: articles
data: [real, written]
background: 500
epochs: 30
learning_rate: 0.003
screen: true
