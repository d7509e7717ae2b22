//! `playsheet lsp`.
