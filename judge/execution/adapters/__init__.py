"""Source files that run in the sandbox beside a problem's own code. The judge never imports them."""
