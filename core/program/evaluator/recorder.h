#pragma once

#include "core/ops/call.h"
#include "core/program/evaluator/unknown.h"

#include <map>

namespace rangelens {

/// Records every array that a run makes, and carries in-place changes over to the arrays that share their memory.
class Recorder {
public:
    /// Gives `result` with each array replaced by a recorded one.
    Object record(const Step& step, const Object& result, bool inPlace);
    /// Brings an array up to date. Gives an unknown instead of what something unsupported may have changed. With
    /// `isBeforeConsumers`, it is as it was handed to a model or a plot.
    Object current(const Object& object, bool isBeforeConsumers = false);
    /// A draw that the user's own code made. It is shown with the next stage.
    void noteDraw(const std::string& text);
    /// For an array, a list, a dict or a transform, under whatever name it is used later.
    void spoil(const Object& object, const Unknown& cause);

    /// Fills in the stages that `outputs` and `problem` depend on, leaving out constants and mere numbers.
    void finish(const std::vector<int>& outputs, const Unknown* problem, Trace& trace) const;
    /// The step that was recorded last, if there is one.
    std::vector<int> latest() const;

private:
    struct Entry {
        Stage stage;
        bool isImage = false;
        /// A figure that was measured in a picture, and is zero for a blank one.
        bool isBareFigure = false;
    };
    /// The stage whose value was written, or the reason why the memory is no longer known.
    using Write = std::variant<int, Object>;

    using Block = std::shared_ptr<const MemoryBlock>;

    void spoilImagesOf(const Block& array, const Unknown& cause);
    int add(Stage stage);
    bool isImage(const Stage& stage) const;
    std::vector<bool> ancestorsOf(const std::vector<int>& stages) const;
    void applyWrite(ArrayObject& array, int written);

    std::vector<Entry> entries_;
    int images_ = 0;
    std::string pendingDraws_;
    std::map<Block, std::vector<Write>> writes_;
    /// In all modes but RGB, `Image.fromarray` may go on showing its array's memory.
    std::multimap<Block, Block> imagesOnArrays_;
    std::map<std::shared_ptr<const void>, Object> spoiltContainers_;
};

} // namespace rangelens
