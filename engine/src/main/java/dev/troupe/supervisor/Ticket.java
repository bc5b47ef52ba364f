package dev.troupe.supervisor;

import dev.troupe.block.Block;

/** One attempt of a block, counting from 1. */
public record Ticket(Block block, int attempt) {}
