//! Windows has no job control.

pub(super) fn has_shell() -> bool {
    false
}

pub(super) fn stop(_is_whole_job: bool) {}

pub(super) async fn until_foreground() {}

pub(super) fn wait_for_own_input() {}
