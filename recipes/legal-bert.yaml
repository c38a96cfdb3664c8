# The study's recipe. We have not run it on this base; study.yaml is the same on BERT-base.
version: 1
base: nlpaueb/legal-bert-base-uncased
lora: {r: 8, alpha: 16, dropout: 0.1, modules: [query, value]}
# With `labels` here, `check` can use the model.
target: articles
data: [real, written]
background: 500
epochs: 3
repeat_easy: 0.15
learning_rate: 0.001
screen: true
