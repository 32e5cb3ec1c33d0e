.PHONY: install run lint test

install:
	cd project_alpha && pip install -r requirements.txt -r requirements-dev.txt

run:
	cd project_alpha && gunicorn --bind 127.0.0.1:8410 'src.main:create_app()'

lint:
	bash scripts/lint.sh

test:
	bash scripts/run_tests.sh
