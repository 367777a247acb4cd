// An input is a file's bytes, or for PNG and zip, those without the wrapping.

#include "core/array/error.h"
#include "core/io/tiff/tiff_reader.h"
#include "tests/fuzz/harness.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/wrapping.h"

#include <algorithm>

namespace rangelens {
namespace {

/// Measuring touches every value, which shows a layout that reaches outside its buffer.
template <class Decode>
std::string measured(const Decode& decode) {
    try {
        const Value& value = decode();
        statisticsOf(value);
        return outcomeOf(value);
    } catch (const PythonError& error) {
        return error.what();
    } catch (const Refusal& refusal) {
        return refusal.what();
    }
}

std::string exerciseArrays(std::string_view content) {
    constexpr std::size_t mostEntries = 16;
    const Inputs inputs{fileHolding(content)};
    const InputFile& file = *inputs.file;
    return measured([&] {
        const std::vector<std::string> entries = file.entries();
        for (std::size_t i = 1; i < std::min(entries.size(), mostEntries); ++i)
            measured([&] { return file.value(entries[i]); });
        outcomeOf(runProgram({}, inputs));
        return file.value();
    });
}

std::string exerciseArchive(std::string_view input) {
    return exerciseArrays(wrapZip(input));
}

std::string exerciseImage(std::string_view input) {
    const Inputs inputs{fileHolding(wrapPng(input))};
    for (const char* code : {"cv2.imread(path)", "cv2.imread(path, -1)", "decode_image(path)",
                             "ImageOps.exif_transpose(Image.open(path)).convert('RGBA')"})
        outcomeOf(runProgram({code}, inputs));
    if (input.starts_with("II") || input.starts_with("MM"))
        measured([&] { return inputs.file->valueReadBy(readTiffAsArray); });
    return measured([&] { return inputs.file->value(); });
}

/// Each as it is, and unwrapped.
std::vector<std::string> filesEnding(std::string_view endings, std::string (*unwrap)(std::string_view) = nullptr) {
    std::vector<std::string> seeds;
    const std::vector<std::string> wanted = splitAt(endings, " ");
    for (const auto& [name, content] : smallFiles()) {
        if (std::ranges::count(wanted, std::filesystem::path(name).extension().string()) == 0)
            continue;
        seeds.push_back(content);
        if (unwrap != nullptr && unwrap(content) != content)
            seeds.push_back(unwrap(content));
    }
    return seeds;
}

std::vector<std::string> headerWords() {
    return splitAt("0 -1 0, 1, (), 65536 2147483648 4294967296 9223372036854775807 18446744073709551616 1e99 True "
                   "False '<f2' '>f8' '|b1' '>u2' '<i8' '<c8' '|O' '<U3' [] {} null \"F16\" \"BF16\" \"BOOL\" \"U64\" "
                   "\"F8_E4M3\" \"__metadata__\" \"shape\" \"dtype\" \"data_offsets\"",
                   " ");
}

std::vector<std::string> pickleWords() {
    return splitAt("ctorch._utils\n_rebuild_tensor_v2\n ctorch._utils\n_rebuild_parameter\n ctorch\nSize\n "
                   "ctorch._tensor\n_rebuild_from_type_v2\n ccollections\nOrderedDict\n ctorch\nBoolStorage\n "
                   "J\xff\xff\xff\x7f J\xff\xff\xff\xff \x8a\x08\xff\xff\xff\xff\xff\xff\xff\x7f ]q\x01h\x01 big",
                   " ");
}

std::vector<std::string> imageWords() {
    return splitAt("ROWS IDAT PLTE tRNS eXIf zTXt iTXt acTL fcTL Exif EXIF VP8X ALPH ANMF tiff:Orientation=\"6\" "
                   "ImageJ= images= channels= {\"shape\":[ 65535 2147483648 \xff\xff\xff\x7f \x7f\xff\xff\xff",
                   " ");
}

} // namespace

const FuzzTarget imageTarget = {"image", exerciseImage,
                                [] { return filesEnding(".png .jpg .tif .tiff .bmp .gif .webp .pnm .ppm", unwrapPng); },
                                imageWords};
const FuzzTarget npyTarget = {"npy", exerciseArrays, [] { return filesEnding(".npy"); }, headerWords};
const FuzzTarget npzTarget = {"npz", exerciseArchive, [] { return filesEnding(".npz", unwrapZip); }, headerWords};
const FuzzTarget torchTarget = {"pt", exerciseArchive, [] { return filesEnding(".pt", unwrapZip); }, pickleWords};
const FuzzTarget safetensorsTarget = {"safetensors", exerciseArrays, [] { return filesEnding(".safetensors"); },
                                      headerWords};

} // namespace rangelens
