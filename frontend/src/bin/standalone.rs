//! What answers the API on a site with no server. It has no page, and `static/standalone.js` loads it.

fn main() {
    standalone::start_backend();
}
