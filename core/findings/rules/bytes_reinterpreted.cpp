#include "core/findings/rules/image_rules.h"

namespace rangelens {
namespace {

bool readsRawBytes(const Link& link) {
    if (!link.effect().readsRawBytes || link.value().kind != Kind::Pil)
        return false;
    const Link& input = *link.previous();
    const bool isScaled = link.does(Change::ScaleFromUnit) && isFloat(input.dtype()) && link.dtype() == DType::UInt8;
    const DType given = isScaled ? DType::UInt8 : input.dtype();
    return byteSize(given) != byteSize(link.dtype()) || isFloat(given) != isFloat(link.dtype()) ||
           link.value().mode == Mode::Bilevel || channelCount(input) != channelCount(link) ||
           (given == DType::UInt16 && input.value().byteSwapped != (link.value().mode == Mode::I16B));
}

std::vector<Proposal> matchingDtypeProposals(const Rewriter& rewriter, const Link& link) {
    const Link& input = *link.previous();
    const Stage& stage = link.stage();
    if (link.value().mode == Mode::Bilevel || channelCount(input) != channelCount(link)) {
        const std::string conversion = fmt::format(
            "{}.convert('{}')", std::string(rewriter.textAt(stage.site.callee)) + "($)", nameOf(link.value().mode));
        return {{"Convert to the mode instead",
                 stage.form == Form::Transform ? Edits{} : rewriter.replace(stage, conversion)}};
    }
    const std::string cast = castPattern(input.value(), link.dtype());
    const std::string summary = fmt::format("Convert the values to {} first", nameOf(link.dtype()));
    if (link.dtype() == DType::UInt8 && input.scale() == Scale::Unit && isFloat(input.dtype()) &&
        input.meaning().role == Role::Image)
        return {{summary, rewriter.wrapInput(stage, "($ * 255).round()" + cast.substr(1))}};
    return {{summary, rewriter.wrapInput(stage, cast)},
            {"Let Pillow choose the mode", rewriter.removeArgument(stage, "mode")}};
}

std::optional<Suspicion> checkBytesReinterpreted(const Chain& chain, const Evidence& /*evidence*/) {
    const Link* link = findLink(chain.steps(), readsRawBytes);
    if (link == nullptr)
        return std::nullopt;
    const Link& input = *link->previous();
    return Suspicion{.link = link,
                     .message = fmt::format("`mode` does not convert anything: {} read the raw bytes of {} {} as if "
                                            "they were mode {}, so the picture is noise.",
                                            link->name(), nameOf(input.dtype()), toText(input.value().shape()),
                                            nameOf(link->value().mode)),
                     .propose = [link](const Rewriter& rewriter) { return matchingDtypeProposals(rewriter, *link); }};
}

} // namespace

Rule bytesReinterpretedRule() {
    return {
        .id = "bytes-reinterpreted",
        .topic = Rule::Topic::Values,
        .symptom = "Stripes of noise.",
        .cause = "`mode=` reads an array's raw bytes, and converts nothing.",
        .fix = "Cast the array first.",
        .example = {Example::File::Grey, "Image.fromarray(np.array(Image.open(path)) * 1.0, 'L')",
                    "Image.fromarray(np.array(Image.open(path)))"},
        .check = checkBytesReinterpreted,
        .causes = {"*"},
    };
}

} // namespace rangelens
