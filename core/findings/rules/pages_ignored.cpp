#include "core/findings/rules/image_rules.h"

#include "core/analysis/loading_loss.h"

namespace rangelens {
namespace {

std::optional<Suspicion> checkPagesIgnored(const Chain& chain, const Evidence& evidence) {
    const Link& source = chain.source();
    const auto& file = source.meaning().source == Source::Mask ? evidence.inputs.mask : evidence.inputs.file;
    const std::string loss = file ? pagesLeftInFile(source.stage(), *file) : "";
    if (loss.empty())
        return std::nullopt;
    return Suspicion{
        .severity = Severity::Warning, .link = &source, .message = loss + " `tifffile.imread` reads them all."};
}

} // namespace

Rule pagesIgnoredRule() {
    return {
        .id = "pages-ignored",
        .topic = Rule::Topic::Layout,
        .symptom = "A stack of slices or frames has become one picture.",
        .cause = "Pillow and `cv2.imread` read only the first page of a TIFF.",
        .fix = "`tifffile.imread`.",
        .example = {Example::File::Stack, "np.array(Image.open(path))", "import tifffile\ntifffile.imread(path)"},
        .check = checkPagesIgnored,
    };
}

} // namespace rangelens
