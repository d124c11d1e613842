//! The flags that put a real model in the model's seat.
//!
//! `demo` and `explore` take the same ones. Only the package `explore` acts on them, so that the
//! scripted demo compiles no client for a model.

/// Which language model to use, if any.
#[derive(Debug, clap::Args)]
pub struct ModelFlags {
    /// Give the model's seat to this model, of Ollama, OpenAI or Anthropic; see docs/models.md
    #[arg(long, value_name = "NAME")]
    pub model: Option<String>,
    /// Find that model at this OpenAI-compatible endpoint, such as llama.cpp's
    #[arg(long, value_name = "URL", requires = "model")]
    pub model_url: Option<String>,
    /// How long to wait for each of the model's replies
    #[arg(long, value_name = "SECONDS", default_value_t = 600, requires = "model")]
    pub model_timeout: u32,
}
