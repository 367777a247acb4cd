#include "ui/inspect/pin_panel.h"

#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture_view.h"
#include "ui/widgets/segments.h"
#include "ui/widgets/theme.h"

#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>

namespace rangelens::ui {
namespace {

constexpr int stopHeight = 38;
constexpr int mostStopsInView = 5;
constexpr int stopStageRole = Qt::UserRole;
constexpr int stopTitleRole = Qt::UserRole + 1;
constexpr int stopPlaceRole = Qt::UserRole + 2;

/// The step and the pixel's place in it, above the arithmetic.
class StopDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {0, stopHeight};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme& theme = currentTheme();
        const QRect inner = option.rect.adjusted(16, 3, -14, -4);
        const auto write = [&](const QString& text, int room, Qt::Alignment alignment) {
            painter->drawText(inner, static_cast<int>(alignment),
                              painter->fontMetrics().elidedText(text, Qt::ElideMiddle, room));
        };
        const QString place = index.data(stopPlaceRole).toString();
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        if (isSelected)
            painter->fillRect(option.rect, theme.tint(theme.accent));
        painter->setFont(interfaceFont(11));
        painter->setPen(theme.muted);
        write(place, inner.width(), Qt::AlignRight | Qt::AlignTop);
        painter->setPen(isSelected ? theme.accent : theme.muted);
        write(index.data(stopTitleRole).toString(), inner.width() - painter->fontMetrics().horizontalAdvance(place) - 8,
              Qt::AlignTop);
        const QString account = index.data().toString();
        painter->setFont(codeFont(account.size() > 38 ? 10 : 12));
        painter->setPen(place.isEmpty() ? theme.warning : theme.text);
        write(account, inner.width(), Qt::AlignBottom);
        painter->restore();
    }
};

QListWidgetItem* itemOf(const PinStop& stop, const Trace& trace) {
    auto* item = new QListWidgetItem(QString::fromStdString(stop.account));
    const QString title = QString::fromStdString(trace.stages[stop.stage].title);
    item->setData(stopStageRole, stop.stage);
    item->setData(stopTitleRole, title);
    if (stop.pixel)
        item->setData(stopPlaceRole, PinPanel::tr("row %1, column %2").arg(stop.pixel->row).arg(stop.pixel->column));
    item->setData(Qt::AccessibleTextRole, title + ": " + item->text());
    item->setToolTip(plainToolTip(title + ": " + item->text()));
    return item;
}

} // namespace

PinPanel::PinPanel(PictureView* picture)
    : picture_(picture), heading_(makeRow(nullptr, {16, 6, 8, 4}, 6)), list_(new QListWidget) {
    setObjectName("pinPanel");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    QToolButton* close = makeButton(tr("Unpin"), tr("Remove the pin (Esc)"), {}, "small");
    heading_->addWidget(makeLabel(tr("PINNED PIXEL"), "section"), 1);
    heading_->addWidget(close);
    list_->setObjectName("journey");
    list_->setAccessibleName(tr("The pinned pixel at each stage"));
    list_->setItemDelegate(new StopDelegate(list_));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QBoxLayout* column = makeColumn(this, {0, 0, 0, 4});
    column->addLayout(heading_);
    column->addWidget(list_);
    hide();

    connect(close, &QToolButton::clicked, this, &PinPanel::unpin);
    connect(picture_, &PictureView::clicked, this, &PinPanel::pin);
    // Queued, since showing the stage refills the list.
    connect(
        list_, &QListWidget::currentRowChanged, this,
        [this] {
            if (list_->currentItem() != nullptr)
                emit stageChosen(list_->currentItem()->data(stopStageRole).toInt());
        },
        Qt::QueuedConnection);
    addCommands();
}

void PinPanel::addCommands() {
    addViewCommand(picture_, tr("Pin a pixel"), Qt::Key_P,
                   [this] { pin(picture_->pointedPixel().value_or(picture_->middlePixel())); });
    addViewCommand(picture_, tr("Unpin"), Qt::Key_Escape, [this] { unpin(); });
    const auto addMove = [this](const QString& text, Qt::Key key, QPoint step) {
        addViewCommand(picture_, text, Qt::SHIFT | key, [this, step] { nudge(step); });
    };
    addMove(tr("Move the pin left"), Qt::Key_Left, {-1, 0});
    addMove(tr("Move the pin right"), Qt::Key_Right, {1, 0});
    addMove(tr("Move the pin up"), Qt::Key_Up, {0, -1});
    addMove(tr("Move the pin down"), Qt::Key_Down, {0, 1});
}

void PinPanel::showStage(std::shared_ptr<const Trace> trace, int stage, std::vector<Index> positions) {
    trace_ = trace && stage < std::ssize(trace->stages) ? std::move(trace) : nullptr;
    stage_ = stage;
    positions_ = std::move(positions);
    refresh();
}

void PinPanel::pin(QPoint pixel) {
    if (!trace_)
        return;
    const Value& value = trace_->stages[stage_].value;
    if (const auto point = pinAt(value, {pixel.y(), pixel.x()}); point && pixelOf(value, *point))
        pin_ = point;
    refresh();
}

void PinPanel::nudge(QPoint step) {
    pin(picture_->pin() ? *picture_->pin() + step : picture_->middlePixel());
}

void PinPanel::unpin() {
    pin_.reset();
    refresh();
}

void PinPanel::offerChannels() {
    const std::vector<std::string> names = picture_->display()->channels();
    if (names != channels_) {
        channels_ = names;
        delete std::exchange(segments_, nullptr);
    }
    const auto found = std::ranges::find(names, channel_);
    if (names.size() < 2)
        return;
    if (segments_ == nullptr) {
        std::vector<Segments::Segment> segments(names.size());
        for (std::size_t i = 0; i < names.size(); ++i)
            segments[i] = {QString::fromStdString(names[i]), tr("Follow this channel")};
        segments_ = new Segments(segments);
        heading_->insertWidget(1, segments_);
        segments_->show();
        connect(segments_, &Segments::chosen, this, [this](int index) {
            channel_ = channels_[index];
            refresh();
        });
    }
    const int index = found == names.end() ? 0 : static_cast<int>(found - names.begin());
    segments_->setCurrent(index);
    channel_ = names[index];
}

void PinPanel::refresh() {
    const bool isShown = pin_ && trace_ && picture_->display();
    const std::optional<Pixel> pixel = isShown ? pixelOf(trace_->stages[stage_].value, *pin_) : std::nullopt;
    picture_->setPin(pixel ? std::optional(QPoint(static_cast<int>(pixel->column), static_cast<int>(pixel->row)))
                           : std::nullopt);
    setVisible(isShown);
    if (!isShown)
        return;
    offerChannels();
    const QSignalBlocker blocker(list_);
    list_->clear();
    for (const PinStop& stop : followPin(*trace_, stage_, *pin_, channel_, positions_)) {
        list_->addItem(itemOf(stop, *trace_));
        if (stop.stage == stage_)
            list_->setCurrentRow(list_->count() - 1);
    }
    list_->setFixedHeight(stopHeight * std::min(list_->count(), mostStopsInView));
    list_->scrollToItem(list_->currentItem());
}

} // namespace rangelens::ui
