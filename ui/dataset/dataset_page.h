#pragma once

#include "core/audit/audit.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListView;
class QProgressBar;
class QToolButton;

namespace rangelens::ui {

class AuditRunner;
class CensusPanel;
class Notice;
class Picker;
class SampleModel;
class ToneLine;
class Workspace;

/// Runs the program over a folder, and shows the findings, the files and the census.
class DatasetPage : public QWidget {
    Q_OBJECT

public:
    explicit DatasetPage(Workspace* workspace);

    /// Without a `role`, it is guessed from the files.
    void suggest(const QString& folder, std::optional<Role> role);

signals:
    /// `stage` is the one at fault, or -1. The workspace has the sample's seed.
    void sampleChosen(const rangelens::Inputs& inputs, int stage);
    void folderOpened(const std::filesystem::path& folder);

protected:
    bool event(QEvent* event) override;

private:
    QWidget* makeFolders();
    QWidget* makeResults();
    void chooseFolder(QLineEdit* field, const std::function<void()>& then);
    void checkFilesIfShown();
    void runOrCancel();
    void showAudit(std::shared_ptr<const Audit> audit, const QString& progress);
    /// What differs from when the audit ran. Empty if nothing does.
    Program programToAudit() const;
    QString changeSinceAudit() const;
    void showState();
    void showFiltered();
    void chooseSample(const QModelIndex& index);

    Workspace* workspace_;
    AuditRunner* runner_;
    QLineEdit* folder_;
    QLineEdit* maskFolder_;
    QToolButton* run_;
    QProgressBar* progress_;
    ToneLine* summary_;
    Notice* notice_;
    QWidget* invitation_;
    QWidget* results_ = nullptr;
    Picker* finding_;
    std::string chosenFinding_;
    QLineEdit* filter_;
    QLabel* message_;
    SampleModel* samples_;
    QListView* grid_;
    CensusPanel* census_;
    std::optional<Role> role_;
    AuditRequest request_;
    /// What the workspace was given to show a sample, which is no change by the user.
    std::optional<std::uint64_t> sampleSeed_;
    QStringList auditedFolders_;
    std::shared_ptr<const Audit> audit_;
};

} // namespace rangelens::ui
