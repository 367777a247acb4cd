#include "core/findings/idioms.h"

#include "core/analysis/number_text.h"
#include "core/array/listing.h"
#include "core/findings/measures.h"

#include <fmt/core.h>

#include <algorithm>

namespace rangelens {
namespace {

Edits undoWithNormalize(const Rewriter& rewriter, const Step& user, const Standardising& done, double white) {
    std::string means;
    std::string deviations;
    const std::size_t count = isUniform(done.means) && isUniform(done.deviations) ? 1 : done.means.size();
    for (std::size_t i = 0; i < count; ++i) {
        const std::string deviation = formatNumber(done.deviations[i], 6);
        means += fmt::format("{}{} / {}", i == 0 ? "" : ", ", formatNumber(-done.means[i], 6), deviation);
        deviations += fmt::format("{}{} / {}", i == 0 ? "" : ", ", white, deviation);
    }
    const std::string inverse = fmt::format("Normalize([{}], [{}])", means, deviations);
    if (!isAppliedAtOnce(user))
        return rewriter.insertBefore(user, inverse);
    return rewriter.wrapInput(user, rewriter.moduleOf(user) + inverse + "($)");
}

} // namespace

std::string castPattern(const Value& value, DType dtype) {
    if (value.kind == Kind::Pil)
        return fmt::format("np.array($, dtype=np.{})", nameOf(dtype));
    if (value.kind == Kind::NdArray)
        return fmt::format("$.astype(np.{})", nameOf(dtype));
    if (dtype == DType::Float32 || dtype == DType::Int64)
        return dtype == DType::Float32 ? "$.float()" : "$.long()";
    return fmt::format("$.to(torch.{})", nameOf(dtype));
}

std::string clipPattern(const Value& value, double low, double high) {
    const std::string bounds = formatNumber(low, 6) + ", " + formatNumber(high, 6);
    return value.kind == Kind::Tensor ? "$.clamp(" + bounds + ')' : "np.clip($, " + bounds + ')';
}

std::string permutePattern(const Value& value, std::string_view letters) {
    const std::string& axes = value.meaning.axes;
    if (!std::is_permutation(axes.begin(), axes.end(), letters.begin(), letters.end()) ||
        std::ranges::count(axes, 'N') > 1)
        return {};
    const std::string order = listed(letters, [&](char letter) { return std::to_string(axes.find(letter)); });
    return (value.kind == Kind::Tensor ? "$.permute(" : "$.transpose(") + order + ')';
}

Edits wrapSource(const Rewriter& rewriter, const Chain& chain, std::string_view pattern) {
    if (chain.source().stage().site.whole.isWritten())
        return rewriter.wrapResult(chain.source().stage(), pattern);
    const Step* first = chain.steps().empty() ? chain.failed() : &chain.steps().front().stage();
    return first == nullptr ? Edits{} : rewriter.wrapInput(*first, pattern);
}

Edits loadAsRgb(const Rewriter& rewriter, const Chain& chain) {
    const Link& source = chain.source();
    if (source.value().kind == Kind::Pil)
        return wrapSource(rewriter, chain, "$.convert('RGB')");
    if (rewriter.calls(source.stage(), {"cv2.imread"}))
        return rewriter.removeArgument(source.stage(), "flags");
    return source.stage().argument("mode") != nullptr ? rewriter.setArgument(source.stage(), "mode", "'RGB'") : Edits{};
}

Edits undoStandardising(const Rewriter& rewriter, const Chain& chain, const Link& link) {
    std::vector<Standardising> found = standardisingsIn(chain.upTo(*link.previous()).subspan(1));
    std::erase_if(found, [](const Standardising& one) { return one.last->nominal().low >= 0; });
    if (found.empty())
        return {};
    const Standardising& done = found.back();
    const double white = done.input().scale() == Scale::Bytes ? 255 : 1;
    const Link* user =
        findLink(chain.after(*done.last), [&](const Link& later) { return scalesUp(later) || &later == &link; });
    const Value& input = user->previous()->value();
    if (user->stage().form == Form::Transform && input.kind == Kind::Tensor)
        return undoWithNormalize(rewriter, user->stage(), done, white);
    const auto perChannel = [&](const std::vector<double>& numbers) {
        if (isUniform(numbers))
            return formatNumber(numbers.front() / white, 6);
        const bool isLast = input.meaning.channelAxis() == input.ndim() - 1;
        return (input.kind == Kind::Tensor ? "torch.tensor(" : "np.array(") + listText(numbers, 1 / white) +
               (isLast ? ")" : ")[:, None, None]");
    };
    return rewriter.wrapInput(user->stage(), "$ * " + perChannel(done.deviations) + " + " + perChannel(done.means));
}

} // namespace rangelens
