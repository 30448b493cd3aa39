from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    form_template_name = "site/_form.html"
    field_template_name = "site/_field.html"
