local root, client

-- Neovim 0.7 lacks vim.lsp.start.
local start = vim.lsp.start or function(config)
  if not (client and vim.lsp.get_client_by_id(client)) then client = vim.lsp.start_client(config) end
  vim.lsp.buf_attach_client(0, client)
end

-- With BufEnter, a server that has ended is started again.
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile", "BufEnter" }, {
  pattern = "*.es",
  callback = function(event)
    if event.event ~= "BufEnter" then
      vim.bo.filetype = "es"
      vim.bo.syntax = "cpp"
      vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
    end
    -- A copy from version control is no file of the workspace.
    if vim.bo.buftype ~= "" or vim.api.nvim_buf_get_name(0):find("://") then return end
    if vim.fn.executable("ecc") == 0 then return vim.notify_once("ecc is not on the path") end
    root = root or vim.fn.getcwd()
    start({ name = "ecc", cmd = { "ecc", "lsp" }, root_dir = root })
  end,
})
