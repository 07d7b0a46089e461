/** Who may do what, and how much of it. */
@NullMarked
package dev.ptxport.service.security;

import org.jspecify.annotations.NullMarked;
