"""What training, serving and export share: loading a model, and its chat template."""
