"""A regular package, since Opacus installs one of the same name that would hide a bare folder."""
