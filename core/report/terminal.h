#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Laying out UTF-8 text for a terminal.
namespace rangelens {

using TableRow = std::vector<std::string>;

/// Pads the cells into columns. `alignment` has an 'l' or 'r' per column. The first row is the heading, and a column
/// with nothing under its heading is left out.
std::string layOutTable(const std::vector<TableRow>& rows, std::string_view alignment, std::string_view indent = {});

/// Each run of spaces and control characters becomes one space, and what exceeds `width` an ellipsis.
std::string onOneLine(std::string_view text, std::size_t width = std::string::npos);

/// With each control character but a line break written as `\x1b` is, so that a terminal does not obey it.
std::string withoutControls(std::string_view text);

/// Broken into lines between words. The first starts with `lead`, and the others are indented as far.
std::string layOutParagraph(std::string_view text, std::string_view lead = {});

} // namespace rangelens
