#include "core/array/label_planes.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace rangelens {
namespace {

struct PlaneEvidence {
    bool hasFractions = false;
    /// No pixel is set in two planes, and all that are set have one value.
    bool isOneHot = true;
    /// It has a level that suits a colour more than a class id.
    bool hasBrightLevel = false;
    /// Where neighbouring pixels differ in any plane, and in several.
    Index edges = 0;
    Index sharedEdges = 0;
    double hot = 0;

    void addPixel(std::span<const double> pixel) {
        constexpr double dimmestColour = 64;
        int set = 0;
        for (const double value : pixel) {
            hasFractions = hasFractions || value != std::floor(value);
            hasBrightLevel = hasBrightLevel || (value >= dimmestColour && value < 255);
            hot = hot == 0 ? value : hot;
            set += value != 0 ? 1 : 0;
            isOneHot = isOneHot && set <= 1 && (value == 0 || value == hot);
        }
    }

    void addNeighbours(std::span<const double> left, std::span<const double> right) {
        int differences = 0;
        for (std::size_t i = 0; i < left.size(); ++i)
            differences += left[i] != right[i] ? 1 : 0;
        edges += differences > 0 ? 1 : 0;
        sharedEdges += differences > 1 ? 1 : 0;
    }
};

PlaneEvidence evidenceIn(Value mask, bool asksOnlyIfOneHot) {
    while (const std::optional<int> batch = mask.meaning.axis('N'))
        mask = mask.selected(*batch, 0);
    const Array pixels =
        mask.array.permuted({*mask.meaning.axis('H'), *mask.meaning.axis('W'), *mask.meaning.channelAxis()});
    constexpr Index valuesToRead = 1 << 17;
    const Index step = std::clamp<Index>(pixels.size() / valuesToRead, 1, std::max<Index>(pixels.dim(0) / 8, 1));
    const auto planes = static_cast<std::size_t>(pixels.dim(2));
    PlaneEvidence evidence;
    for (Index y = step / 2; y < pixels.dim(0) && (evidence.isOneHot || !asksOnlyIfOneHot); y += step) {
        const std::vector<double> numbers = pixels.selected(0, y).toDoubles();
        const std::span row(numbers);
        for (std::size_t at = 0; at < row.size(); at += planes) {
            evidence.addPixel(row.subspan(at, planes));
            if (at > 0)
                evidence.addNeighbours(row.subspan(at - planes, planes), row.subspan(at, planes));
        }
    }
    return evidence;
}

} // namespace

void recogniseStackOfMasks(Value& mask) {
    const std::optional<int> axis = mask.meaning.channelAxis();
    if (mask.kind == Kind::Pil || !axis || mask.array.dim(*axis) < 2 || mask.array.size() == 0 ||
        !mask.meaning.axis('H') || !mask.meaning.axis('W'))
        return;
    const bool canBeColours = mask.array.dim(*axis) == 3 || mask.array.dim(*axis) == 4;
    const bool isLaidOutAsColours = canBeColours && *axis == mask.ndim() - 1;
    const PlaneEvidence evidence = evidenceIn(mask, isLaidOutAsColours);
    if (evidence.isOneHot && evidence.hot == 1)
        mask.meaning.white = 1;
    if (isLaidOutAsColours)
        return;
    const bool suitsColours = (evidence.hasBrightLevel && (mask.dtype() == DType::UInt8 || isFloat(mask.dtype()))) ||
                              3 * evidence.sharedEdges > 2 * evidence.edges;
    if (evidence.hasFractions || (evidence.isOneHot && evidence.hot != 0) || (canBeColours && suitsColours))
        return;
    std::string axes = mask.meaning.axes;
    axes[*axis] = 'N';
    mask.assumeAxes(axes);
}

} // namespace rangelens
