"""An OpenAI-compatible server. A request goes through endpoint, api, answer and engine."""
