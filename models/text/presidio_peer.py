"""Runs Presidio in its own environment: a JSON list of texts in, its findings and times out."""

import json
import sys
import time


def main() -> None:
    import spacy
    import tldextract
    from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine

    # Presidio would download a missing model, and tldextract a fresh list of domain endings.
    if not spacy.util.is_package("en_core_web_lg"):
        sys.exit("en_core_web_lg is not installed")
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)

    texts, engine = json.load(sys.stdin), AnalyzerEngine()
    engine.analyze("Write to ada@example.com in Oslo.", "en")
    started = time.perf_counter()
    results = [engine.analyze(text, "en") for text in texts]
    singly = time.perf_counter()
    BatchAnalyzerEngine(engine).analyze_iterator(texts, "en", batch_size=64)
    findings = [[(one.start, one.end, one.entity_type) for one in result] for result in results]
    json.dump({"findings": findings, "singly": singly - started, "bulk": time.perf_counter() - singly}, sys.stdout)


if __name__ == "__main__":
    main()
