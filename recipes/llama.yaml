# `--model llama`: QLoRA on a small model of the Llama architecture.
version: 1
base: HuggingFaceTB/SmolLM2-135M-Instruct
revision: 12fd25f77366fa6b3b4b768ec3050bf629380bac
nf4: true
lora: {r: 16, alpha: 32, modules: all-linear}
data: [real, written]
background: 500
epochs: 4
repeat_easy: 0.15
learning_rate: 0.0007
screen: true
