# Use a provider as `--model provider:name`, or an entry under `models` by its key.
# A configs/models.yaml in your working folder adds to this one. Keys are named by variable, never written here.

providers:
  openai: { keyEnv: OPENAI_API_KEY } # OPENAI_BASE_URL, else https://api.openai.com/v1
  anthropic: { baseUrl: "https://api.anthropic.com/v1", keyEnv: ANTHROPIC_API_KEY }
  google: { baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai", keyEnv: GEMINI_API_KEY }
  vertex: { vertex: {} } # GOOGLE_CLOUD_PROJECT, GOOGLE_CLOUD_LOCATION and Application Default Credentials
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

# Prices come from @pydantic/genai-prices, unless an entry has a `price` of its own.
models:
  # The paper's models. Its fifth, deepseek-v4-flash, is retired.
  gpt-5.4: { provider: openai, wireApi: chat }
  gpt-5.2: { provider: openai, wireApi: chat }
  gemini-3.1-pro-preview: { provider: google, wireApi: chat }
  MiniMax-M2.7: { provider: minimax, wireApi: chat }

  # On chat completions it takes tools only with its reasoning turned off.
  gpt-6-luna: { provider: openai, wireApi: responses }
  claude-sonnet-5-5: { provider: anthropic, wireApi: messages }
  claude-haiku-4-5: { provider: anthropic, wireApi: chat }
  gemini-3.8-flash: { provider: google, wireApi: chat }
  gemini-3.5-flash-lite: { provider: google, wireApi: chat }
  deepseek-flash: { provider: deepseek, wireApi: chat }

  # From its date on, a provider refuses such a name or answers it with another model, and `collect` warns.
  deepseek-v4-flash: { provider: deepseek, retired: { on: 2026-09-11, use: deepseek-flash } }
  claude-sonnet-4-5: { provider: anthropic, retired: { on: 2026-11-30, use: claude-sonnet-5-5 } }
  gemini-2.5-flash: { provider: google, retired: { on: 2026-12-01, use: gemini-3.5-flash-lite } }
  gpt-4.1: { provider: openai, retired: { on: 2027-01-14, use: gpt-6-luna } }
  gpt-4.1-mini: { provider: openai, retired: { on: 2027-01-14, use: gpt-6-luna } }
  gpt-4o-mini: { provider: openai, retired: { on: 2027-01-14, use: gpt-6-luna } }
