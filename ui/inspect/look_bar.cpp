#include "ui/inspect/look_bar.h"

#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"

#include <QActionGroup>
#include <QMenu>

namespace rangelens::ui {
namespace {

constexpr std::array offeredMappings{Mapping::Nominal, Mapping::DtypeRange, Mapping::Stretch,
                                     Mapping::Undone,  Mapping::ToPil,      Mapping::Imshow};

} // namespace

/// A button that names the chosen entry of its menu.
class LookChoice : public QToolButton {
public:
    LookChoice(const QString& name, const QString& toolTip) : group_(new QActionGroup(this)) {
        setAccessibleName(name);
        setToolTip(toolTip);
        setProperty("look", "outlined");
        setPopupMode(InstantPopup);
        setMenu(new QMenu(name, this));
        menu()->setToolTipsVisible(true);
        connect(group_, &QActionGroup::triggered, this, [this] { select(current()); });
    }

    QActionGroup* choices() const { return group_; }
    int current() const { return static_cast<int>(group_->actions().indexOf(group_->checkedAction())); }

    void add(const QString& text, const QString& toolTip = {}) {
        QAction* action = group_->addAction(menu()->addAction(text));
        action->setCheckable(true);
        action->setToolTip(toolTip);
    }

    void select(int index) {
        group_->actions()[index]->setChecked(true);
        setText(group_->checkedAction()->text() + " ▾");
    }

    void pickNext() { group_->actions()[(current() + 1) % group_->actions().size()]->trigger(); }

private:
    QActionGroup* group_;
};

LookBar::LookBar(QWidget* picture)
    : mappings_(new LookChoice(tr("Mapping"), tr("How values become brightness. The data stays as it is. (M)"))),
      channels_(new LookChoice(tr("Channels shown"), tr("Show one channel alone (C)"))),
      colours_(new LookChoice(tr("Colour map"), tr("Colours for a single channel (L)"))) {
    mappings_->add(tr("Automatic"), tr("What the numbers stand for, or label colours for a mask"));
    mappings_->add(tr("Nominal range"), tr("What the dtype suggests: 0..1 for floats, 0..255 for bytes"));
    mappings_->add(tr("Stretch"), tr("The lowest value is black and the highest white"));
    mappings_->add(tr("Undo normalisation"), tr("Take back each channel's scale and shift"));
    mappings_->add(tr("As ToPILImage"), tr("Floats are multiplied by 255, and wrap around outside 0..1"));
    mappings_->add(tr("As plt.imshow"), tr("Colours are clipped, and a single channel is stretched"));
    channels_->add(tr("All channels"));
    for (const QString& name : {tr("No colour map"), tr("Viridis"), tr("Heat"), tr("Blue to red")})
        colours_->add(name);

    QBoxLayout* row = makeRow(this, {}, 6);
    connect(channels_->choices(), &QActionGroup::triggered, this,
            [this](const QAction* action) { chosenChannel_ = action->text(); });
    for (LookChoice* choice : {mappings_, channels_, colours_}) {
        choice->select(0);
        row->addWidget(choice);
        connect(choice->choices(), &QActionGroup::triggered, this, &LookBar::changed);
    }
    addViewCommand(picture, tr("Next display mapping"), Qt::Key_M, [this] { mappings_->pickNext(); });
    addViewCommand(picture, tr("Next channel"), Qt::Key_C, [this] { channels_->pickNext(); });
    addViewCommand(picture, tr("Next colour map"), Qt::Key_L, [this] { colours_->pickNext(); });
    outOfRange_ = addViewCommand(picture, tr("Mark values out of range"), Qt::Key_O, [this] { emit changed(); });
    outOfRange_->setCheckable(true);
    outOfRange_->setChecked(true);
    mappings_->menu()->addSeparator();
    mappings_->menu()->addAction(outOfRange_);
}

void LookBar::offerChannels(const std::vector<std::string>& names) {
    if (names != names_) {
        names_ = names;
        channels_->select(0);
        qDeleteAll(channels_->choices()->actions().mid(1));
        for (std::size_t i = 0; names.size() > 1 && i < names.size(); ++i) {
            const QString text = tr("Channel %1").arg(QString::fromStdString(names[i]));
            channels_->add(text);
            if (text == chosenChannel_)
                channels_->select(static_cast<int>(i) + 1);
        }
    }
    channels_->setVisible(names.size() > 1);
    const Mapping mapping = offeredMappings.at(mappings_->current());
    const bool isOwnLook = mapping != Mapping::ToPil && mapping != Mapping::Imshow;
    colours_->setVisible(isOwnLook && (names.size() < 3 || channels_->current() > 0));
}

Look LookBar::look() const {
    const int channel = channels_->current() - 1;
    return {offeredMappings.at(mappings_->current()), channel < 0 ? std::nullopt : std::optional(channel),
            colours_->isHidden() ? ColourMap::Grey : static_cast<ColourMap>(colours_->current()),
            outOfRange_->isChecked()};
}

} // namespace rangelens::ui
