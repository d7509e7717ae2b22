local client
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.rules",
  callback = function(event)
    vim.bo.filetype = "playsheet"
    vim.bo.commentstring = "# %s"
    local server = { name = "playsheet", cmd = { "playsheet", "lsp" } }
    -- Before Neovim 0.8 there is no `start`.
    client = client or (vim.lsp.start or vim.lsp.start_client)(server)
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
