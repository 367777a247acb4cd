#include "ui/inspect/flow_map.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/severity.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <QToolTip>

#include <algorithm>
#include <numeric>

namespace rangelens::ui {
namespace {

constexpr int mostLanes = 4;
constexpr int lanePitch = 24;
constexpr int laneTop = 9;
constexpr int laneLeft = 62;
constexpr int nodeHeight = 19;
constexpr double linkLength = 12;
constexpr double nodePadding = 6;

} // namespace

FlowMap::FlowMap() {
    setFont(interfaceFont(11));
    setAccessibleName(tr("Map of the stages"));
}

void FlowMap::showFlow(const Flow& flow) {
    // Before the height changes, which places the boxes.
    selected_ = -1;
    nodes_ = flow.nodes;
    cells_.assign(nodes_.size(), {});
    laneNames_.clear();
    for (const FlowChain& chain : flow.chains) {
        // Neighbouring branches share a lane, and so does all that there is no room for.
        const bool isBranch = !nodes_[chain.nodes.front()].inputs.empty();
        if (laneNames_.size() < mostLanes && !(isBranch && laneNames_.endsWith(chain.name)))
            laneNames_ << chain.name;
        else if (laneNames_.back() != chain.name)
            laneNames_.back() = tr("Others");
        for (const int node : chain.nodes)
            cells_[node].lane = static_cast<int>(laneNames_.size()) - 1;
    }
    std::array<int, mostLanes> firstFree{};
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        Cell& cell = cells_[i];
        cell.column = firstFree[cell.lane];
        for (const int input : nodes_[i].inputs)
            cell.column = std::max(cell.column, cells_[input].column + 1);
        firstFree[cell.lane] = cell.column + 1;
    }
    setFixedHeight(laneTop + static_cast<int>(laneNames_.size()) * lanePitch - (lanePitch - nodeHeight) + 1);
    placeBoxes();
}

void FlowMap::setSelected(int node) {
    selected_ = node;
    placeBoxes();
}

/// The longest titles are elided first, and the selected one never is.
std::vector<double> FlowMap::columnWidths(double room) const {
    std::vector<double> widths;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const auto column = static_cast<std::size_t>(cells_[i].column);
        widths.resize(std::max(widths.size(), column + 1));
        widths[column] = std::max(widths[column],
                                  fontMetrics().horizontalAdvance(nodes_[i].title) + 2 * nodePadding + linkLength + 1);
    }
    std::vector<int> order(widths.size());
    std::ranges::iota(order, 0);
    if (selected_ >= 0) {
        room -= widths[cells_[selected_].column];
        std::erase(order, cells_[selected_].column);
    }
    std::ranges::sort(order, [&](int left, int right) { return widths[left] < widths[right]; });
    for (std::size_t i = 0; i < order.size(); ++i) {
        widths[order[i]] = std::clamp(room / static_cast<double>(order.size() - i), 0.0, widths[order[i]]);
        room -= widths[order[i]];
    }
    return widths;
}

void FlowMap::placeBoxes() {
    const std::vector<double> widths = columnWidths(width() - laneLeft);
    std::vector<double> lefts(widths.size());
    std::exclusive_scan(widths.begin(), widths.end(), lefts.begin(), laneLeft + 0.5);
    boxes_.clear();
    for (const Cell cell : cells_) {
        const double room = widths[cell.column];
        boxes_.emplace_back(lefts[cell.column], laneTop + cell.lane * lanePitch + 0.5,
                            room - std::min(linkLength, room / 5), nodeHeight - 1);
    }
    update();
}

int FlowMap::nodeAt(QPointF point) const {
    const auto found =
        std::ranges::find_if(boxes_, [&](const QRectF& box) { return box.adjusted(-2, -2, 2, 2).contains(point); });
    return found == boxes_.end() ? -1 : static_cast<int>(found - boxes_.begin());
}

bool FlowMap::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int node = nodeAt(help->pos());
    QToolTip::showText(help->globalPos(), node < 0 ? QString() : plainToolTip(nodes_[node].title), this);
    return true;
}

void FlowMap::resizeEvent(QResizeEvent* /*event*/) {
    placeBoxes();
}

void FlowMap::mousePressEvent(QMouseEvent* event) {
    if (const int node = nodeAt(event->position()); node >= 0 && !nodes_[node].isProblem)
        emit clicked(node);
}

void FlowMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(currentTheme().muted);
    for (int lane = 0; lane < laneNames_.size(); ++lane)
        painter.drawText(QRect(14, laneTop + lane * lanePitch, laneLeft, nodeHeight), Qt::AlignVCenter,
                         laneNames_[lane]);
    for (int node = 0; node < std::ssize(nodes_); ++node)
        drawLinks(painter, node);
    for (int node = 0; node < std::ssize(nodes_); ++node)
        drawNode(painter, node);
}

/// A link between lanes runs in the gap beside the lane that it leaves, so that it passes behind none of its boxes.
void FlowMap::drawLinks(QPainter& painter, int node) const {
    const Theme& theme = currentTheme();
    const QPointF end(boxes_[node].left(), boxes_[node].center().y());
    for (const int input : nodes_[node].inputs) {
        const QPointF start(boxes_[input].right(), boxes_[input].center().y());
        QPainterPath path(start);
        const auto curveTo = [&](QPointF target) {
            const QPointF from = path.currentPosition();
            const double middle = (from.x() + target.x()) / 2;
            path.cubicTo({middle, from.y()}, {middle, target.y()}, target);
        };
        if (cells_[input].lane != cells_[node].lane && end.x() - start.x() > 3 * linkLength) {
            const double gap = start.y() + std::copysign(lanePitch / 2.0, end.y() - start.y());
            curveTo({start.x() + linkLength, gap});
            path.lineTo(end.x() - linkLength, gap);
        }
        curveTo(end);
        painter.strokePath(path, QPen(node == selected_ ? theme.accent : theme.muted, node == selected_ ? 1.6 : 1));
    }
}

void FlowMap::drawNode(QPainter& painter, int node) const {
    const Theme& theme = currentTheme();
    const bool isProblem = nodes_[node].isProblem;
    const bool isMarked = isProblem || node == selected_;
    const QColor colour = isProblem ? theme.error : theme.accent;
    painter.setPen(QPen(isMarked ? colour : theme.border, 1, isProblem ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(isMarked ? theme.tint(colour) : theme.panel);
    painter.drawRoundedRect(boxes_[node], 5, 5);
    painter.setPen(isMarked ? colour : theme.text);
    const auto room = static_cast<int>(boxes_[node].width() - nodePadding);
    painter.drawText(boxes_[node], Qt::AlignCenter, fontMetrics().elidedText(nodes_[node].title, Qt::ElideRight, room));
    if (const std::optional<Severity> severity = nodes_[node].severity)
        drawToneSign(painter, boxes_[node].topRight() + QPointF(0, 2), toneOf(*severity), 6);
}

} // namespace rangelens::ui
