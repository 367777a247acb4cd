#pragma once

#include "ui/model/snapshot.h"

namespace rangelens::ui {

/// A card's place in the flow of data.
struct FlowNode {
    QString title;
    /// The main one first.
    std::vector<int> inputs;
    bool isProblem = false;
    /// Of its gravest finding.
    std::optional<Severity> severity = {};
};

/// Nodes of which each follows from the one before.
struct FlowChain {
    /// "Image" or "Mask" if it starts at a file, and otherwise "Branch".
    QString name;
    std::vector<int> nodes;
};

/// A node per stage, then one for the step that the program stopped at, if it gets a card.
struct Flow {
    Flow() = default;
    explicit Flow(const Snapshot& snapshot);

    std::vector<FlowNode> nodes;
    /// The image's come before the mask's. Each node is in exactly one.
    std::vector<FlowChain> chains;
};

} // namespace rangelens::ui
