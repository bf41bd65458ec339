//! The part of a command's definition that is the same for every study.

/// The methods of `Definition` that `explore` and `fit` share.
macro_rules! study_steps {
    () => {
        fn subject(plan: &StudyPlan) -> $crate::commands::shared::Subject {
            plan.subject()
        }

        fn heading(study: &Study) -> (&$crate::store::Head, $crate::commands::shared::Subject) {
            (&study.head, study.settings.subject(&study.domain))
        }

        fn run(
            plan: &StudyPlan,
            ledger: &$crate::commands::shared::Ledger<StudyEntry>,
            context: &Context,
        ) -> Result<Study> {
            plan.run(ledger, context)
        }

        fn entries(study: &Study) -> Vec<StudyEntry> {
            study.entries()
        }

        fn merge(shards: &[(&str, &Study)]) -> Result<Study> {
            $crate::commands::study::merge_studies(shards)
        }

        fn verify(study: &Study, verifier: &mut $crate::commands::shared::Verifier) -> Result<()> {
            $crate::commands::study::verify_study(study, verifier)
        }

        fn export(study: &Study, folder: &$crate::store::Folder) -> Result<()> {
            $crate::commands::study::export_layers(study, folder)
        }
    };
}
pub(crate) use study_steps;
