#include "ui/model/flow.h"

#include <QObject>

#include <algorithm>

namespace rangelens::ui {
namespace {

FlowNode nodeOfProblem(const Problem& problem, int stageCount) {
    FlowNode node{problem.step.title.empty() ? QObject::tr("Stopped") : QString::fromStdString(problem.step.title),
                  problem.step.inputs, true};
    if (node.inputs.empty() && stageCount > 0)
        node.inputs = {stageCount - 1};
    return node;
}

/// Walking back from the last node keeps the way to a result in one piece, and leaves the side branches over.
std::vector<FlowChain> chainsThrough(const std::vector<FlowNode>& nodes) {
    std::vector<FlowChain> chains;
    std::vector<bool> isTaken(nodes.size());
    for (auto end = static_cast<int>(nodes.size()); end-- > 0;) {
        FlowChain chain;
        for (int at = end; at >= 0 && !isTaken[at]; at = nodes[at].inputs.empty() ? -1 : nodes[at].inputs.front()) {
            isTaken[at] = true;
            chain.nodes.push_back(at);
        }
        std::ranges::reverse(chain.nodes);
        if (!chain.nodes.empty())
            chains.push_back(std::move(chain));
    }
    return chains;
}

} // namespace

Flow::Flow(const Snapshot& snapshot) {
    const auto stageCount = static_cast<int>(snapshot.stages.size());
    for (int i = 0; i < stageCount; ++i) {
        const Step& step = snapshot.stages[i].step;
        nodes.push_back({QString::fromStdString(step.title), step.inputs, false, snapshot.severityAt(i)});
    }
    if (snapshot.problem && !snapshot.hasStaleStages())
        nodes.push_back(nodeOfProblem(*snapshot.problem, stageCount));

    chains = chainsThrough(nodes);
    const auto isOfMask = [&](const FlowChain& chain) {
        const int first = chain.nodes.front();
        return first < stageCount && snapshot.stages[first].measured->value.meaning.role == Role::Mask;
    };
    std::ranges::sort(chains, [&](const FlowChain& left, const FlowChain& right) {
        return std::pair(isOfMask(left), left.nodes.front()) < std::pair(isOfMask(right), right.nodes.front());
    });
    for (FlowChain& chain : chains) {
        if (!nodes[chain.nodes.front()].inputs.empty())
            chain.name = QObject::tr("Branch");
        else
            chain.name = isOfMask(chain) ? QObject::tr("Mask") : QObject::tr("Image");
    }
}

} // namespace rangelens::ui
