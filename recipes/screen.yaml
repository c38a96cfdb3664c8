# The screen that goes before the shipped models.
version: 1
teacher: encoder
data: [real, written]
candidates: 15000
recall: 0.998
epochs: 8
