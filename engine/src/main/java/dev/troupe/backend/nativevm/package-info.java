/** The {@code native} backend: a fresh embedded VM for each block. */
package dev.troupe.backend.nativevm;
