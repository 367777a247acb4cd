#include "ui/inspect/label_model.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/number_text.h"

#include <algorithm>
#include <limits>

namespace rangelens::ui {
namespace {

QColor swatchOf(Rgba colour) {
    return {colour[0], colour[1], colour[2]};
}

QString sourcesText(const Label& label, const LabelTable& table) {
    constexpr std::size_t mostNamed = 8;
    QStringList ids;
    for (std::size_t i = 0; i < std::min(label.sources.size(), mostNamed); ++i)
        ids << QString::fromStdString(table.sourceText(label.sources[i]));
    return ids.join(", ") + (label.sources.size() > mostNamed ? ", …" : "");
}

} // namespace

void LabelModel::setTable(std::shared_ptr<const LabelTable> table) {
    beginResetModel();
    table_ = std::move(table);
    entries_.clear();
    for (const Label& label : table_->labels)
        entries_.push_back({&label});
    for (const LabelFate& fate : table_->fates)
        if (fate.values.empty())
            entries_.push_back({nullptr, &fate});
    std::stable_partition(entries_.begin(), entries_.end(),
                          [](Entry entry) { return entry.label == nullptr || !entry.label->isInvented; });
    endResetModel();
}

LabelModel::Row LabelModel::rowOf(const Label& label) const {
    const QString value =
        QString::fromStdString(label.isInvented ? table_->map.textOf(label.value, 8) : table_->textOf(label));
    Row row{swatchOf(label.colour),
            label.sources.empty() ? value : sourcesText(label, *table_),
            {},
            countText(label.pixels),
            QString::fromStdString(formatShare(label.pixels, table_->pixels())),
            label.isInvented || label.isMerged()};
    if (label.isInvented)
        row.fate = tr("invented");
    else if (label.isMerged())
        row.fate = tr("merged into %1").arg(value);
    else if (label.sources.empty())
        row.fate = tr("padding");
    else if (row.id != value)
        row.fate = tr("became %1").arg(value);
    return row;
}

LabelModel::Row LabelModel::rowAt(int row) const {
    const Entry entry = entries_.at(row);
    if (entry.label != nullptr)
        return rowOf(*entry.label);
    return {swatchOf(entry.vanished->colour),
            QString::fromStdString(table_->sourceText(entry.vanished->source)),
            tr("vanished"),
            "0",
            "0%",
            true};
}

QString LabelModel::summary() const {
    Index invented = 0;
    Index merged = 0;
    for (const Label& label : table_->labels) {
        invented += label.isInvented ? 1 : 0;
        merged += label.isMerged() ? std::ssize(label.sources) : 0;
    }
    const Index classes = std::ssize(table_->fates);
    QStringList parts;
    for (const auto& [count, text] : {std::pair(classes, classes == 1 ? tr("%1 class") : tr("%1 classes")),
                                      std::pair(invented, tr("%1 invented")), std::pair(merged, tr("%1 merged")),
                                      std::pair(std::ssize(entries_) - std::ssize(table_->labels), tr("%1 vanished")),
                                      std::pair(table_->unlistedPixels, tr("%1 pixels not listed"))})
        if (count > 0)
            parts << text.arg(countText(count));
    return parts.join(", ");
}

double LabelModel::valueAt(int row) const {
    const Label* label = entries_.at(row).label;
    return label != nullptr ? label->value : std::numeric_limits<double>::quiet_NaN();
}

std::optional<double> LabelModel::sourceAt(int row) const {
    const Entry entry = entries_.at(row);
    if (entry.label == nullptr)
        return entry.vanished->source;
    return entry.label->sources.empty() ? std::nullopt : std::optional(entry.label->sources.front());
}

int LabelModel::rowOfSource(double source) const {
    const auto found = std::ranges::find_if(entries_, [&](Entry entry) {
        return entry.label != nullptr ? std::ranges::binary_search(entry.label->sources, source)
                                      : entry.vanished->source == source;
    });
    return found == entries_.end() ? -1 : static_cast<int>(found - entries_.begin());
}

int LabelModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(entries_.size());
}

QVariant LabelModel::data(const QModelIndex& index, int role) const {
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    const Row row = rowAt(index.row());
    const QString text = (row.pixels == "1" ? tr("%1: %2 pixel, %3") : tr("%1: %2 pixels, %3"))
                             .arg((row.id + ' ' + row.fate).trimmed(), row.pixels, row.share);
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

} // namespace rangelens::ui
