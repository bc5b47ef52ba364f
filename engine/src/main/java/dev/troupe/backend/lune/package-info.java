/** The {@code lune} and {@code lute} backends: warm processes that each run block after block. */
package dev.troupe.backend.lune;
