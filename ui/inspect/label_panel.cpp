#include "ui/inspect/label_panel.h"

#include "ui/inspect/label_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QListView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace rangelens::ui {
namespace {

class LabelDelegate : public QStyledItemDelegate {
public:
    explicit LabelDelegate(LabelModel* model) : QStyledItemDelegate(model), model_(model) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {0, 25};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme& theme = currentTheme();
        const LabelModel::Row row = model_->rowAt(index.row());
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (isSelected || option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus)) {
            painter->setPen(isSelected ? theme.accent : theme.raised);
            painter->setBrush(isSelected ? theme.tint(theme.accent) : theme.raised);
            painter->drawRoundedRect(QRectF(option.rect).adjusted(8.5, 0.5, -0.5, -0.5), 5, 5);
        }
        painter->setPen(theme.muted);
        painter->setBrush(row.colour);
        painter->drawRoundedRect(QRectF(option.rect.left() + 16.5, option.rect.top() + 5.5, 14, 14), 3, 3);
        drawTexts(*painter, option.rect.adjusted(39, 0, -4, 0), row);
        painter->restore();
    }

private:
    /// When room is short, the word that says what became of the class is elided last.
    static void drawTexts(QPainter& painter, QRect room, const LabelModel::Row& row) {
        const Theme& theme = currentTheme();
        const auto draw = [&](const QString& text, int most, const QColor& colour, Qt::Alignment side) {
            const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, most);
            painter.setPen(colour);
            painter.drawText(room, static_cast<int>(side | Qt::AlignVCenter), shown);
            return painter.fontMetrics().horizontalAdvance(shown) + 8;
        };
        painter.setFont(interfaceFont(12));
        draw(row.share, room.width(), theme.muted, Qt::AlignRight);
        room.adjust(0, 0, -46, 0);
        room.setRight(room.right() - draw(row.pixels, room.width(), theme.text, Qt::AlignRight));
        const int fateWidth = painter.fontMetrics().horizontalAdvance(row.fate) + 9;
        const int idRoom = std::max(room.width() - fateWidth, room.width() / 3);
        room.setLeft(room.left() + draw(row.id, idRoom, theme.text, Qt::AlignLeft));
        draw(row.fate, room.width(), row.isMarked ? theme.warning : theme.muted, Qt::AlignLeft);
    }

    LabelModel* model_;
};

} // namespace

LabelPanel::LabelPanel()
    : model_(new LabelModel(this)),
      list_(new QListView),
      summary_(new ElidedLabel("muted")),
      showAll_(makeButton(tr("Show all"), tr("Stop isolating the label"), {}, "fold")) {
    setObjectName("labelPanel");
    summary_->setObjectName("labelSummary");
    summary_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    list_->setObjectName("labels");
    list_->setAccessibleName(tr("Labels"));
    list_->setModel(model_);
    list_->setItemDelegate(new LabelDelegate(model_));
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // The scroll bar's room is always kept, so that the columns stay under their captions.
    list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    list_->viewport()->setAttribute(Qt::WA_Hover);
    QBoxLayout* heading = makeRow(nullptr, {16, 13, 14, 4}, 10);
    heading->addWidget(makeLabel(tr("LABELS"), "section"));
    heading->addWidget(summary_, 1);
    auto* captions = new QWidget;
    captions->setFixedHeight(22);
    QBoxLayout* row = makeRow(captions, {16, 0, 14, 0}, 18);
    row->addWidget(makeLabel(tr("id (click to isolate)"), "caption"), 1);
    row->addWidget(showAll_);
    row->addWidget(makeLabel(tr("pixels"), "caption"));
    row->addWidget(makeLabel(tr("share"), "caption"));
    QBoxLayout* column = makeColumn(this, {0, 0, 0, 4});
    column->addLayout(heading);
    column->addWidget(captions);
    column->addWidget(list_, 1);
    showAll_->hide();
    hide();

    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &LabelPanel::noteSelection);
    connect(showAll_, &QToolButton::clicked, list_, &QListView::clearSelection);
}

void LabelPanel::showTable(const std::shared_ptr<const LabelTable>& table) {
    setVisible(table != nullptr);
    if (!table || std::exchange(table_, table) == table)
        return;
    const QScopedValueRollback restoring(isRestoring_, true);
    model_->setTable(table);
    summary_->setLine(model_->summary());
    if (isolatedSource_)
        list_->setCurrentIndex(model_->index(model_->rowOfSource(*isolatedSource_)));
    showAll_->setVisible(isolatedRow() >= 0);
}

void LabelPanel::showAll() {
    const QScopedValueRollback restoring(isRestoring_, true);
    isolatedSource_.reset();
    list_->clearSelection();
}

int LabelPanel::isolatedRow() const {
    return list_->selectionModel()->selectedIndexes().value(0).row();
}

std::optional<double> LabelPanel::isolated() const {
    return isolatedRow() < 0 ? std::nullopt : std::optional(model_->valueAt(isolatedRow()));
}

void LabelPanel::noteSelection() {
    if (isRestoring_)
        return;
    isolatedSource_ = isolatedRow() < 0 ? std::nullopt : model_->sourceAt(isolatedRow());
    showAll_->setVisible(isolatedRow() >= 0);
    emit isolationChanged();
}

} // namespace rangelens::ui
