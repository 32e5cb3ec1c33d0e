# Use a provider as `--model provider:name`, or an entry under `models` by its key.
# A configs/models.yaml in your working folder adds to this one. Keys are named by variable, never written here.

providers:
  openai: { keyEnv: OPENAI_API_KEY } # OPENAI_BASE_URL, else https://api.openai.com/v1
  anthropic: { baseUrl: "https://api.anthropic.com/v1", keyEnv: ANTHROPIC_API_KEY }
  google: { baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai", keyEnv: GEMINI_API_KEY }
  deepseek: { baseUrl: "https://api.deepseek.com/v1", keyEnv: DEEPSEEK_API_KEY }
  minimax: { baseUrl: "https://api.minimax.io/v1", keyEnv: MINIMAX_API_KEY }
  mistral: { baseUrl: "https://api.mistral.ai/v1", keyEnv: MISTRAL_API_KEY }
  xai: { baseUrl: "https://api.x.ai/v1", keyEnv: XAI_API_KEY }
  groq: { baseUrl: "https://api.groq.com/openai/v1", keyEnv: GROQ_API_KEY }
  together: { baseUrl: "https://api.together.xyz/v1", keyEnv: TOGETHER_API_KEY }
  openrouter: { baseUrl: "https://openrouter.ai/api/v1", keyEnv: OPENROUTER_API_KEY }

  llamacpp: { baseUrl: "http://127.0.0.1:8080/v1" }
  ollama: { baseUrl: "http://127.0.0.1:11434/v1" }
  vllm: { baseUrl: "http://127.0.0.1:8000/v1" }
  lmstudio: { baseUrl: "http://127.0.0.1:1234/v1" }

  # azure:
  #   baseUrl: https://YOUR-RESOURCE.openai.azure.com/openai/deployments/YOUR-DEPLOYMENT
  #   query: { api-version: "2024-10-21" }
  #   headers: { api-key: "${AZURE_OPENAI_API_KEY}" }

# Prices are US dollars per million tokens, with no discount for cached input. They change: check yours, and
# override one with --price INPUT,OUTPUT.
models:
  # The paper's five models.
  gpt-5.4: { provider: openai }
  gpt-5.2: { provider: openai, price: { input: 1.75, output: 14 } }
  deepseek-v4-flash: { provider: deepseek }
  gemini-3.1-pro-preview: { provider: google }
  MiniMax-M2.7: { provider: minimax }

  gpt-4.1: { provider: openai, price: { input: 2, output: 8 } }
  gpt-4.1-mini: { provider: openai, price: { input: 0.4, output: 1.6 } }
  gpt-4o-mini: { provider: openai, price: { input: 0.15, output: 0.6 } }
  claude-sonnet-4-5: { provider: anthropic, price: { input: 3, output: 15 } }
  claude-haiku-4-5: { provider: anthropic, price: { input: 1, output: 5 } }
  gemini-2.5-flash: { provider: google, price: { input: 0.3, output: 2.5 } }
