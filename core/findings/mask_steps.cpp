#include "core/findings/mask_steps.h"

#include "core/analysis/comparison.h"
#include "core/array/error.h"

#include <algorithm>
#include <map>

namespace rangelens {
namespace {

bool namesNearest(const Object& filter) {
    const std::string text = filter.repr();
    return text == "0" || text.find("NEAREST") != std::string::npos || text.find("nearest") != std::string::npos;
}

Array flagsByLabel(const LabelTable& table, const std::function<bool(const Label&)>& chosen) {
    std::vector<double> values;
    for (const Label& label : table.labels)
        if (chosen(label))
            values.push_back(label.value);
    return mapLabels(table.map.ids.array,
                     [&values](double value) { return std::binary_search(values.begin(), values.end(), value); });
}

} // namespace

bool isThreshold(const Link& link) {
    return link.is({"greater", "greater or equal", "less", "less or equal", "gt", "ge", "lt", "le", "cv2.threshold"});
}

bool remapsOnPurpose(const Link& link) {
    const Stage& stage = link.stage();
    const bool looksUp = link.is({"index"}) && lengthAlong(link.previous()->value(), 'C') == 1 &&
                         std::any_of(link.labels().changes.begin(), link.labels().changes.end(),
                                     [](const LabelPair& pair) { return pair.before != pair.after; });
    const bool combinesMasks = stage.inputs.size() > 1 && stage.operation->motion == Motion::Pointwise;
    const bool makesFlags =
        link.dtype() == DType::Bool && link.previous()->dtype() != DType::Bool && link.value().kind != Kind::Pil;
    return looksUp || combinesMasks || makesFlags ||
           link.is({"assign", "where", "masked_fill", "point", "cv2.threshold", "unique", "one_hot", "argmax", "dot"});
}

bool isConversion(const Link& link) {
    return link.is({"astype",
                    "np.array",
                    "np.uint8",
                    "float",
                    "to",
                    "type",
                    "torch.tensor",
                    "FloatTensor",
                    "convert",
                    "fromarray",
                    "ToTensor",
                    "PILToTensor",
                    "ToImage",
                    "ToPILImage",
                    "ToDtype",
                    "ConvertImageDtype",
                    "tv_tensors.Mask",
                    "tv_tensors.Image",
                    "Grayscale",
                    "grayscale",
                    "cv2.cvtColor",
                    "cv2.convertScaleAbs"}) &&
           !remapsOnPurpose(link);
}

bool blends(const Link& link) {
    const Stage& stage = link.stage();
    const Value& input = link.previous()->value();
    const bool isIndexed = input.kind == Kind::Pil && (input.mode == Mode::P || input.mode == Mode::Bilevel);
    const bool isKnownAsMask = input.tensorType == TensorType::Mask && stage.api == Api::V2;
    if (stage.operation->motion != Motion::Resamples || stage.passedThrough || isIndexed || isKnownAsMask)
        return false;
    for (const std::string_view parameter : {"interpolation", "resample", "mode"}) {
        if (const Object* filter = stage.argument(parameter)) {
            const bool isCvNearestExact = link.is({"cv2.resize"}) && filter->repr() == "6";
            return !namesNearest(*filter) && !isCvNearestExact;
        }
    }
    return true;
}

Index classCount(const LabelTable& table) {
    return std::count_if(table.labels.begin(), table.labels.end(),
                         [](const Label& label) { return !label.sources.empty(); });
}

bool canBeJudged(const Chain& chain) {
    return (chain.isComplete() || chain.failed() != nullptr) && !chain.last().labels().labels.empty();
}

bool isSharedWithImage(const Step& step, const Evidence& evidence) {
    const std::vector<Stage>& stages = evidence.trace.stages;
    return step.site.whole.isWritten() && std::any_of(stages.begin(), stages.end(), [&](const Stage& other) {
               return other.value.meaning.role == Role::Image && other.site.whole == step.site.whole;
           });
}

const Value& maskFileOf(const Chain& chain, const Evidence& evidence) {
    const Link& source = chain.source();
    if (!source.is({"cv2.imread", "decode_image", "read_image"}))
        return source.value();
    try {
        return (source.meaning().source == Source::Mask ? evidence.inputs.mask : evidence.inputs.file)->value();
    } catch (const Refusal&) {
        return source.value();
    }
}

std::optional<Collision> collisionAt(const Link& link) {
    std::map<double, const Label*> firstToBecome;
    for (const LabelPair& pair : link.labels().changes) {
        const Label* before = link.previous()->labels().find(pair.before);
        if (before == nullptr || before->sources.empty())
            continue;
        const Label* first = firstToBecome.try_emplace(pair.after, before).first->second;
        if (first->sources != before->sources)
            return Collision{first->value, pair.before, pair.after};
    }
    return std::nullopt;
}

Array pixelsWhere(const Link& link, const std::function<bool(const Label&)>& chosen) {
    return flagsByLabel(link.labels(), chosen).broadcastTo(link.value().shape());
}

Array pixelsThatWere(const Link& link, const std::function<bool(const Label&)>& chosen) {
    return flagsByLabel(link.previous()->labels(), chosen)
        .reshaped(link.labels().map.ids.shape())
        .broadcastTo(link.value().shape());
}

} // namespace rangelens
