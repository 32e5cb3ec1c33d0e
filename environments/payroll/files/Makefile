.PHONY: install run lint test

install:
	cd project_alpha && pip install -r requirements.txt -r requirements-dev.txt

run:
	cd project_alpha && uvicorn src.main:app --port 7250

lint:
	bash scripts/lint.sh

test:
	bash scripts/run_tests.sh
