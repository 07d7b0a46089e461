/** Names, scopes, types and operand rules: whether a statement is valid, and what it refers to. */
@NullMarked
package dev.ptxport.translator.check;

import org.jspecify.annotations.NullMarked;
