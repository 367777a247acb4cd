#include "core/report/terminal.h"

#include <fmt/core.h>

#include <algorithm>

namespace rangelens {
namespace {

constexpr std::size_t paragraphWidth = 80;

bool startsCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U;
}

std::size_t characterCount(std::string_view text) {
    return std::ranges::count_if(text, startsCharacter);
}

/// Zero for a column that is left out.
std::size_t columnWidth(const std::vector<TableRow>& rows, std::size_t column) {
    std::size_t width = 0;
    for (std::size_t row = 1; row < rows.size(); ++row)
        width = std::max(width, characterCount(rows[row][column]));
    return width == 0 ? 0 : std::max(width, characterCount(rows.front()[column]));
}

} // namespace

std::string layOutTable(const std::vector<TableRow>& rows, std::string_view alignment, std::string_view indent) {
    std::vector<std::size_t> widths(alignment.size());
    for (std::size_t column = 0; column < widths.size(); ++column)
        widths[column] = columnWidth(rows, column);
    std::string table;
    for (const TableRow& row : rows) {
        table += indent;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            if (widths[column] == 0)
                continue;
            const std::string padding(widths[column] - characterCount(row[column]), ' ');
            table += alignment[column] == 'r' ? padding + row[column] : row[column] + padding;
            table += "  ";
        }
        table.erase(table.find_last_not_of(' ') + 1);
        table += '\n';
    }
    return table;
}

std::string onOneLine(std::string_view text, std::size_t width) {
    std::string line;
    std::size_t characters = 0;
    for (const char byte : text) {
        const bool isBlank = static_cast<unsigned char>(byte) <= ' ' || byte == '\x7f';
        if (isBlank && (line.empty() || line.back() == ' '))
            continue;
        if (startsCharacter(byte) && ++characters > width) {
            line.erase(std::find_if(line.rbegin(), line.rend(), startsCharacter).base() - 1, line.end());
            return line + "…";
        }
        line += isBlank ? ' ' : byte;
    }
    return line;
}

std::string withoutControls(std::string_view text) {
    std::string shown;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        // U+0080 to U+009F, which some terminals take for an escape.
        const bool isWideControl = byte == 0xc2 && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
        if (isWideControl || (byte < ' ' && byte != '\n') || byte == 0x7f)
            shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[isWideControl ? ++i : i]));
        else
            shown += text[i];
    }
    return shown;
}

std::string layOutParagraph(std::string_view text, std::string_view lead) {
    const std::string words = onOneLine(text);
    const std::size_t indent = characterCount(lead);
    std::string paragraph(lead);
    std::size_t used = indent;
    for (std::size_t begin = 0; begin < words.size();) {
        const std::size_t end = std::min(words.find(' ', begin), words.size());
        const std::string_view word = std::string_view(words).substr(begin, end - begin);
        if (used > indent) {
            const bool fits = used + 1 + characterCount(word) <= paragraphWidth;
            paragraph += fits ? " " : '\n' + std::string(indent, ' ');
            used = fits ? used + 1 : indent;
        }
        paragraph += word;
        used += characterCount(word);
        begin = end + 1;
    }
    return paragraph + '\n';
}

} // namespace rangelens
