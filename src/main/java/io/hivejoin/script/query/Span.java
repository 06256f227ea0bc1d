package io.hivejoin.script.query;

/** A stretch of a statement's text, without the character at {@code end}. */
public record Span(int start, int end) {}
