vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.es",
  callback = function(event)
    vim.bo.filetype = "es"
    vim.bo.syntax = "cpp"
    vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
    _G.ecc_client = _G.ecc_client or vim.lsp.start_client({ name = "ecc", cmd = { "ecc", "lsp" }, root_dir = vim.fn.getcwd() })
    vim.lsp.buf_attach_client(event.buf, _G.ecc_client)
  end,
})
