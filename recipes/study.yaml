# The study's recipe on BERT-base, which has LegalBERT's architecture. A row of `bench --full`.
version: 1
base: google-bert/bert-base-uncased
revision: 86b5e0934494bd15c9632b12f734a8a67f723594
lora: {r: 8, alpha: 16, dropout: 0.1, modules: [query, value]}
target: articles
data: [real, written]
background: 500
epochs: 3
repeat_easy: 0.15
learning_rate: 0.001
screen: true
