.PHONY: install run lint test

install:
	cd project_alpha && pip install -r requirements.txt -r requirements-dev.txt

run:
	cd project_alpha && adev runserver src/main.py --app-factory build_app --port 6340

lint:
	bash scripts/lint.sh

test:
	bash scripts/run_tests.sh
