//! The documented API of 0.1.0, with all features. These files are frozen.

mod mcp_bulletins;
mod mcp_host;
mod mcp_prompts;
mod mcp_protocol;
mod mcp_resources;
mod mcp_runtime;
mod mcp_skills;
mod mcp_tools;
mod reservo_core;
