#include "core/analysis/loading_loss.h"

#include "core/analysis/labels/label_counts.h"
#include "core/analysis/number_text.h"
#include "core/array/error.h"

#include <fmt/core.h>

namespace rangelens {
namespace {

/// Null if only the stage's own loader can read it.
const Value* asUsuallyRead(const Stage& source, const InputFile& file) {
    try {
        const bool isImageFile = source.effect.motion == Motion::Loads && !source.effect.loading.isHandedIn &&
                                 (file.format() == "PNG" || file.format() == "TIFF" || file.format() == "PNM");
        return isImageFile ? &file.value() : nullptr;
    } catch (const FileError&) {
        return nullptr;
    }
}

} // namespace

std::string bitsLeftInFile(const Stage& source, const InputFile& file) {
    const Value* usual = source.value.dtype() == DType::UInt8 ? asUsuallyRead(source, file) : nullptr;
    if (usual == nullptr)
        return {};
    if (usual->info->hasDroppedBits)
        return fmt::format("The file has 16 bits to a colour, and `{}` kept only the upper 8.", source.title);
    const Index levels = usual->dtype() == DType::UInt16 ? countDistinct(usual->array) : 0;
    const Index kept = levels == 0 ? 0 : countDistinct(source.value.array);
    if (kept >= levels)
        return {};
    return fmt::format("The file has 16 bits, and `{}` kept only the upper 8: {} different values became {}.",
                       source.title, formatCount(levels), kept);
}

std::string pagesLeftInFile(const Stage& source, const InputFile& file) {
    const bool mayLeavePages = !source.effect.loading.readsAllPages && file.format() == "TIFF";
    const Value* usual = mayLeavePages ? asUsuallyRead(source, file) : nullptr;
    if (usual == nullptr || usual->info->pages == 1)
        return {};
    return fmt::format("The file has {} pages, and `{}` gives only the first.", usual->info->pages, source.title);
}

} // namespace rangelens
