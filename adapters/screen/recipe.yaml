version: 1
teacher: encoder
data:
- real
- written
candidates: 15000
tuning_share: 0.1
recall: 0.998
epochs: 8
seed: 1
