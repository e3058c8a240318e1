"""Fine-tunes a model with LoRA. Start at main.py."""
