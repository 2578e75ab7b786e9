-- Edits a.maze as a person would. Any error ends Neovim with status 1.
vim.filetype.add({ extension = { maze = "maze" } })
vim.lsp.config("maze", { cmd = { vim.env.MAZE, "lsp" }, filetypes = { "maze" } })
vim.lsp.enable("maze")
vim.lsp.inlay_hint.enable()
vim.cmd.edit("a.maze")

local function await(what, holds) assert(vim.wait(60000, holds, 20), "no " .. what) end
local function last_line() return vim.fn.getline("$") end

await("diagnostic", function() return #vim.diagnostic.get(0) == 1 end)
local mistake = vim.diagnostic.get(0)[1]
assert(mistake.code == "maze::unknown_name" and last_line():sub(mistake.col + 1, mistake.end_col) == "monkk")

await("hint", function()
  return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint) return hint.inlay_hint.label == "16" end)
end)

vim.api.nvim_buf_set_text(0, mistake.lnum, mistake.end_col - 2, mistake.lnum, mistake.end_col, {})
local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local position = { line = mistake.lnum, character = vim.str_utfindex(last_line(), client.offset_encoding) }
local here = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = position }
local offered = client:request_sync("textDocument/completion", here, 60000, 0)
local item = vim.iter(offered.result.items):find(function(item) return item.label == "monk" end)
local menu = vim.lsp.completion._lsp_to_complete_items(offered.result, "", client.id)
assert(#menu > 0)
for _, entry in ipairs(menu) do
  for _, part in ipairs({ "abbr", "menu", "info", "kind" }) do assert(entry[part] ~= vim.NIL, part .. " is null") end
end
vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), client.offset_encoding)

vim.lsp.buf.format({ timeout_ms = 60000 })
vim.api.nvim_win_set_cursor(0, { mistake.lnum + 1, #last_line() - 1 })
vim.lsp.buf.rename("friar")
await("rename", function() return last_line():find("friar") ~= nil end)
vim.cmd.write()
