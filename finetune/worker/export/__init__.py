"""Writes a model as GGUF, with a Modelfile for Ollama."""
