#include "core/io/bitmaps/gif_stream.h"

namespace rangelens {
namespace {

int feedGif(GifFileType* gif, GifByteType* into, int count) {
    std::string_view& rest = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t copied = rest.copy(reinterpret_cast<char*>(into), count);
    rest.remove_prefix(copied);
    return static_cast<int>(copied);
}

} // namespace

GifStream openGif(std::string_view& rest) {
    return {DGifOpen(&rest, feedGif, nullptr), [](GifFileType* gif) { DGifCloseFile(gif, nullptr); }};
}

std::vector<Rgba> gifColours(const ColorMapObject* map) {
    std::vector<Rgba> colours;
    for (int i = 0; map != nullptr && i < map->ColorCount; ++i)
        colours.push_back({map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, 255});
    return colours;
}

std::vector<Index> storedGifRows(const GifImageDesc& frame) {
    using Passes = std::vector<std::pair<Index, Index>>;
    std::vector<Index> rows;
    for (const auto& [first, step] : frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}})
        for (Index row = first; row < frame.Height; row += step)
            rows.push_back(row);
    return rows;
}

} // namespace rangelens
