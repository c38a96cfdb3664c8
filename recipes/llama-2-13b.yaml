# QLoRA on LLaMA-2 13B. We have not run this recipe: the model is gated, and too large for our
# machines. Its settings are the usual ones for QLoRA, and `memory_gb` is an estimate.
# It needs a CUDA GPU, access to the model on the Hugging Face hub, and `hf auth login`.
version: 1
base: meta-llama/Llama-2-13b-hf
nf4: true
lora:
  r: 16
  alpha: 32
  dropout: 0.05
  modules: all-linear
epochs: 3
batch_size: 16
learning_rate: 2.0e-4
window: 192
memory_gb: 20
screen: true
