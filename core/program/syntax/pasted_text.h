#pragma once

#include <string>
#include <string_view>

/// These keep every byte in its place, so that spans fit the user's text.
namespace rangelens {

/// Without a BOM. Throws Halt for what is no Python text at all: UTF-16, or a notebook.
std::string asPythonText(std::string_view code);

/// With spaces in place of prompts, notebook commands and Markdown fences.
std::string withoutPasteMarks(std::string text);

} // namespace rangelens
